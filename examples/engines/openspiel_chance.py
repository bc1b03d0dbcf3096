"""What the OpenSpiel adapters share. The engine has no deck: at a chance node, it is told what happened."""

import random


def named_actions(state):
    """The legal actions, by their names without the label that some games put first."""
    return {state.action_to_string(action).split(": ")[-1]: action for action in state.legal_actions()}


def tell(state, outcome):
    """Give a chance node the outcome that fairdeal drew."""
    assert state.is_chance_node()
    state.apply_action(named_actions(state)[outcome])


def act(state):
    """Let a random agent move. Returns its seat and the move's name."""
    seat, action = state.current_player(), random.choice(state.legal_actions())
    name = state.action_to_string(action).split(": ")[-1]
    state.apply_action(action)
    return seat, name
