from ascend_aclnn._cli import main

raise SystemExit(main())
