"""What every other part stands on: numbers, errors, limits, progress and safe files. It knows no perceptron."""
