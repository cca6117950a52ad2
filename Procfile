web: gunicorn --config python:referee.hosting
