class Cart:
    def __init__(self):
        self.prices = []

    def add(self, price):
        if price < 0:
            raise ValueError("negative")
        self.prices.append(price)

    def total(self):
        return sum(self.prices)


def rate():
    return 2


def convert(amount):
    return amount * rate()


def save(cart, path):
    with open(path, "w") as file:
        file.write(str(cart.total()))


def main():
    print("Converted:", convert(int(input("Amount? "))))


if __name__ == "__main__":
    main()
