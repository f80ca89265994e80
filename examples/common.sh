# shellcheck shell=bash
# For the examples that run queue managers and a Java program. It gives them a home that goes when the script ends.
# QUAYMASTER may name a ready binary, and CLASSPATH the libraries of the example's pom.xml.

QUAYMASTER_HOME=$(mktemp -d)
export QUAYMASTER_HOME
servers=()
finish() {
    local status=$?
    ((${#servers[@]} == 0)) || kill "${servers[@]}" || true
    wait
    ((status == 0)) || cat "$QUAYMASTER_HOME"/*.log >&2 || true
    rm -r "$QUAYMASTER_HOME"
}
trap finish EXIT

if [[ -z ${QUAYMASTER:-} ]]; then
    cargo build --quiet --package quaymaster
    QUAYMASTER=$(cd ../.. && pwd)/target/debug/quaymaster
fi
if [[ -z ${CLASSPATH:-} ]]; then
    mvn --quiet --batch-mode dependency:build-classpath -Dmdep.outputFile="$QUAYMASTER_HOME/classpath" >&2
    CLASSPATH=$(<"$QUAYMASTER_HOME/classpath")
fi

declare -A port
# serve NAME FLAGS... starts a queue manager on a free loopback port.
serve() {
    local name=$1 line
    mkfifo "$QUAYMASTER_HOME/$name.out"
    "$QUAYMASTER" run --listen 127.0.0.1:0 --name "$@" >"$QUAYMASTER_HOME/$name.out" 2>"$QUAYMASTER_HOME/$name.log" &
    servers+=($!)
    read -r line <"$QUAYMASTER_HOME/$name.out"
    echo "$line"
    port[$name]=${line##*:}
}

# aim FROM TO [CHANNEL] points a sender, by default FROM.TO.TO, at its partner.
aim() {
    local channel=${3:-$1.TO.$2}
    "$QUAYMASTER" mqsc --name "$1" <<<"ALTER CHANNEL($channel) CHLTYPE(SDR) CONNAME('127.0.0.1(${port[$2]})')" >/dev/null
}

# stay NAME FLAG waits for Enter if the flag is --stay.
stay() {
    if [[ $2 == --stay ]]; then
        echo "Try: QUAYMASTER_HOME=$QUAYMASTER_HOME $QUAYMASTER runmqsc $1"
        read -r -p "Press Enter to remove the queue managers. "
    fi
}
