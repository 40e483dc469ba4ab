print("Area:", 2 * (int(input("w? ")) + int(input("h? "))))
