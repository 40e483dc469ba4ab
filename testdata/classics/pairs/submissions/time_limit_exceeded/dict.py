input()
seen = {}
pairs = 0
for x in map(int, input().split()):
    pairs += seen.get(x, 0)
    seen[x] = seen.get(x, 0) + 1
print(pairs)
