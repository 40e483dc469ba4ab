import sys

for guess in range(1, 12):
    print(guess, flush=True)
    if sys.stdin.readline().strip() != "higher":
        break
