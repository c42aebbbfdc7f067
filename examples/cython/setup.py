# CC=froe-cc python3 setup.py build_ext --inplace
from Cython.Build import cythonize
from setuptools import setup

setup(ext_modules=cythonize("edges.pyx", language_level=3))
