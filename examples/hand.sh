#!/bin/sh
# Play one hand of hold'em with the step commands, and verify it as each player would.
# Usage: sh hand.sh [NEW_FOLDER]
set -eu

folder=${1:-fairdeal-hand}
mkdir -- "$folder"
cd -- "$folder"

# The operator makes a key, publishes its public half, and starts a match.
export FAIRDEAL_DATA=data
unset FAIRDEAL_DATABASE
key=$(fairdeal keygen dealer.key)
fairdeal dealer rotate --key-file dealer.key >/dev/null
created=$(fairdeal dealer create --game holdem --seat "Seat A" --seat "Seat B")
FAIRDEAL_MATCH=$(printf '%s\n' "$created" | sed 's/.*"match": "\([0-9a-f]*\)".*/\1/')
export FAIRDEAL_MATCH

# Each pipe stands for the network. Repeated updates do no harm, so these always start from the first.
tell() {
    fairdeal dealer updates --seat "$1" |
        fairdeal player receive --wallet "seat-$1.wallet" --dealer-key "$key"
}
exchange() {
    for seat in 0 1; do
        tell "$seat" | fairdeal dealer receive --seat "$seat" >/dev/null
    done
}

fairdeal dealer lock >/dev/null
exchange # The players commit, and the dealer seals.
exchange # The players reveal, and the dealer deals.

# The table turns up the flop. The answer's `moved` names the cards, for the game server alone.
answer=$(fairdeal dealer move --action stage --request-id flop --wait 0)
flop=$(printf '%s\n' "$answer" | sed 's/.*"cards": \[\([^]]*\)\].*/\1/' | tr -d '",')
echo "The flop is $flop."

# Seat 1 sees it too, and folds.
tell 1 >/dev/null
fairdeal player move --wallet seat-1.wallet --action fold | fairdeal dealer receive --seat 1 >/dev/null
fairdeal dealer close >/dev/null

for seat in 0 1; do
    tell "$seat" >/dev/null
    fairdeal dealer export --seat "$seat" >"seat-$seat.bundle.json"
    fairdeal verify "seat-$seat.bundle.json" --wallet "seat-$seat.wallet" --dealer-key "$key"
done
