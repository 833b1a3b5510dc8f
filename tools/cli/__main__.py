from rampfire.tools.cli import main

main()
