from shop import save


def test_saves(cart, tmp_path):
    cart.add(7)
    save(cart, tmp_path / "total.txt")
    assert (tmp_path / "total.txt").read_text() == "7"
