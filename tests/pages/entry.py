"""AppTest runs a script, and the app's entry point is a function."""

from app import main

main()
