from rocteach.cli import main

raise SystemExit(main())
