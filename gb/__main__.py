from gb.cli import main

main()
