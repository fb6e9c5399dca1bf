"""`python app.py` opens the dashboard, and `gunicorn app:server` hosts it."""

if __name__ == "__main__":
    import sys

    from components.cli import main

    sys.exit(main(["serve", *sys.argv[1:]]))
else:
    from components.web import create_app

    server = create_app().server
