from sevens_out.cli import main

main()
