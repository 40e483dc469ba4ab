numbers = [int(line) for line in open("numbers.txt")]
for _ in range(len(numbers) // 2):
    numbers.remove(min(numbers))
with open("result.txt", "w") as result:
    print(min(numbers), file=result)
