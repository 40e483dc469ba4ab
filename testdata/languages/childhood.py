for i in range(int(input())):
    n, who = input().split()
    bob = int(n) % 3 == 1 if who == "Alice" else int(n) % 3 != 0
    print(f"Case {i + 1}: {'Bob' if bob else 'Alice'}")
