numbers = sorted(map(int, open("numbers.txt")))
open("result.txt", "w").write(str(numbers[len(numbers) // 2]))
