import os
import pathlib
import shutil
import sqlite3
import tempfile

with tempfile.TemporaryFile() as file:
    file.write(b"x")
with tempfile.NamedTemporaryFile("w", dir="/tmp") as file, tempfile.TemporaryDirectory(dir="/tmp") as folder:
    print(2 * int(input()), file=file, flush=True)
    os.makedirs(folder + "/a/b")
    shutil.copy2(file.name, folder + "/a/b/copy")
    assert os.listdir(folder) == ["a"]
    shutil.move(folder + "/a/b/copy", "moved")
pathlib.Path("empty").touch()
with sqlite3.connect("table.db") as database:
    database.execute("create table t (n)")
    database.execute("insert into t values (?)", [int(pathlib.Path("moved").read_text())])
print(*database.execute("select n from t").fetchone())
