ARG BASE=python:3.13-slim
FROM ${BASE}

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt \
    && useradd --create-home --uid 1000 pca \
    && install -d -o pca -m 700 /store
COPY app.py gunicorn.conf.py LICENSE ./
COPY assets assets
COPY components components
COPY pca_core pca_core

USER pca
ENV PCA_LAB_STORE=/store
VOLUME /store
EXPOSE 8050
# Every unknown path answers 200 with the page, so the check reads the body.
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as web; \
path = ('/' + os.environ.get('PCA_LAB_PREFIX', '').strip('/')).rstrip('/'); \
assert web.urlopen(f'http://127.0.0.1:8050{path}/health', timeout=5).read() == b'OK'"]
CMD ["gunicorn", "app:server", "--bind", "0.0.0.0:8050"]
