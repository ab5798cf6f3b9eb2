# For the scripts that test $carom: moves to a scratch folder, and defines `expect`.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect STATUS TEXT ARGUMENT...: success prints the text on standard output, and an error on
# standard error.
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "$carom" "$@" >0.txt 2>2.txt || status=$?
    if [ "$status" != "$wanted" ] || ! grep -qF -- "$text" "$wanted.txt"; then
        echo "carom $*: wanted status $wanted and \"$text\", but got status $status and:"
        cat 0.txt 2.txt
        exit 1
    fi
}
