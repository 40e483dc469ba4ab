echo 1..1
grep -q "$1 \*" p.c && echo ok || echo not ok
