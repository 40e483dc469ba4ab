def fare(age):
    if age < 5:
        return 0
    return 5 if age < 18 else 0 if age > 99 else 10
