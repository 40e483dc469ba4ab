cc -DADULT=18 -o fare fare.c
echo 1..3
for check in children:5:5 CANARY:271828:10 babies:4:0; do
  IFS=: read -r name age price <<END
$check
END
  got=$(timeout 2 ./fare "$age")
  if [ "$got" = "$price" ]; then echo "ok - $name"; else printf 'not ok - %s\n# %s pays %s\n' "$name" "$age" "$got"; fi
done
