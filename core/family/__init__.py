"""The rest of the one-neuron family: other rules, and other features. The classic run needs none of it explained."""
