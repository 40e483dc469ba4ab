printf "1..2\nok\nnot ok\n"
