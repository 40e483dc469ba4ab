area = int(input("Width: ")) * int(input("Height: "))
print(f"The area is {area}, which is {'odd' if area % 2 else 'even'}.")
