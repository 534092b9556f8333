from ds_cli.main import main

main()
