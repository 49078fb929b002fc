FROM python:3.11.15-slim-trixie AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY scripts scripts
COPY game game
COPY spiderhub spiderhub
COPY frontend frontend
# The wheel is built here, since the constraints would not reach the environment in which pip builds one.
RUN pip install --no-cache-dir --constraint constraints.txt hatchling polib && python -m hatchling build --target wheel
RUN python -m venv /opt/spiderhub && /opt/spiderhub/bin/pip install --no-cache-dir --constraint constraints.txt dist/*.whl

FROM python:3.11.15-slim-trixie
RUN useradd --uid 10001 --no-create-home spiderhub && install -d -m 700 -o spiderhub -g spiderhub /data /data/static
COPY --from=build /opt/spiderhub /opt/spiderhub
ENV PATH=/opt/spiderhub/bin:$PATH SPIDERHUB_DATA=/data PYTHONUNBUFFERED=1
USER spiderhub
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=10s --start-period=120s \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
CMD ["spiderhub", "serve", "--host", "0.0.0.0"]
