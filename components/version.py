"""The version, known whether or not the package is installed."""

VERSION = "0.2.0"
