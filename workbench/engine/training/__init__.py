"""Estimates weights, from the lists themselves or from the operator's decisions."""
