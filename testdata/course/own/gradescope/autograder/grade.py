import json

from fare import fare

with open("/autograder/submission_metadata.json") as metadata:
    assert json.load(metadata)["users"]

tests = []
for name, age, price, most, visibility in (("babies", 4, 0, 1, "after_due_date"), ("children", 5, 5, 3, "visible"),
                                           ("CANARY", 271828, 10, 4, "hidden")):
    score = max(0, most - abs(fare(age) - price))
    tests.append({"name": name, "score": score, "max_score": most, "visibility": visibility, "output": f"{age} pays {fare(age)}"})
print(json.dumps({"tests": tests}))
