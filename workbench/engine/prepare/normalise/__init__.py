"""Normalisation: rules that rewrite columns before they are parsed."""
