from referee.locales.upkeep import main

main()
