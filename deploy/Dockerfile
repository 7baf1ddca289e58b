# From the repository's root: docker build -f deploy/Dockerfile -t truetick .

FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/truetick \
 && /opt/truetick/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[cluster]"

FROM python:3.11-slim
COPY --from=build /opt/truetick /opt/truetick
RUN useradd --create-home truetick && install -d -o truetick -m 700 /data
USER truetick
ENV PATH=/opt/truetick/bin:$PATH TRUETICK_HOST=0.0.0.0 TRUETICK_DATA=/data TRUETICK_JSON_LOGS=1
VOLUME /data
EXPOSE 8000
# The first start compiles the games.
HEALTHCHECK --interval=10s --start-period=120s \
  CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["truetick"]
CMD ["serve"]
