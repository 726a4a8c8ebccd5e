# Prints the best time of some runs, in milliseconds. The arguments: how many runs, what each must
# print, and the command.
best_time() {
    local runs=$1 expected=$2 best=0 start time printed
    shift 2
    for _ in $(seq "$runs"); do
        start=$(date +%s%N)
        printed=$("$@")
        time=$((($(date +%s%N) - start) / 1000000))
        [ "$printed" = "$expected" ] || { echo "$* printed $printed, not $expected" >&2; exit 1; }
        if ((best == 0 || time < best)); then best=$time; fi
    done
    echo "$best"
}
