CFLAGS = -DADULT=18
fare: fare.c
