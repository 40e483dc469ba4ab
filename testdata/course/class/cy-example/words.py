def count_words(text):
    print("debug", text)
    counts = {text.split()[0].lower(): 0}
    for word in text.lower().split():
        counts[word] = counts.get(word, 0) + 1
    return counts
