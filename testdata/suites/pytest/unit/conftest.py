import pytest


@pytest.fixture
def cart():
    from shop import Cart
    return Cart()


@pytest.fixture(params=[1, 5])
def price(request):
    return request.param
