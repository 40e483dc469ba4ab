numbers = [int(line) for line in open("numbers.txt")]
print(numbers[len(numbers) // 2], file=open("result.txt", "w"))
