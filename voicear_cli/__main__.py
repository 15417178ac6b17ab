import sys

from voicear_cli.main import main

sys.exit(main())
