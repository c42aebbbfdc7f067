"""Everyday C loops, each made from a seed, and the program that times two builds of them."""
