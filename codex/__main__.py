from codex.cli.app import main

main()
