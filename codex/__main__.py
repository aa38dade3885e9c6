from codex.cli.resident.client import main

main()
