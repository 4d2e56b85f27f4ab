#!/bin/sh
# Plays whichever program it is linked as. Mostly it prints its command line and does nothing.
program=${0##*/}
case "$program $1" in
    "cargo metadata") exec "$REAL_CARGO" "$@" ;;
    "dpkg-query "*) printf 'libegl1 installed\nlibegl-mesa0 not-installed\n' ;;
    "id -u") echo "$USER_ID" ;;
    *) echo "$program $*" && [ "$1" != "$FAILING" ] ;;
esac
