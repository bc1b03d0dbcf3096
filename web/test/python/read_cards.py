"""Gives the faces, or the refusal, for each of the texts that standard input lists for each bundle's game."""

import json
import sys

from fairdeal import InputError, verify_files
from fairdeal.reporting.typed_cards import read_remembered


def answer(text, game):
    try:
        return read_remembered(text, game)
    except InputError as error:
        return error.text._asdict()


answers = []
for bundle, texts in json.load(sys.stdin):
    game = verify_files(bundle).game
    answers.append([answer(text, game) for text in texts])
print(json.dumps(answers))
