FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements/dev.txt "/src[postgres,redis]" \
    && useradd --system kifu \
    && install --directory --owner kifu --mode 700 /data
USER kifu
ENV KIFU_HOST=0.0.0.0 KIFU_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["kifu"]
CMD ["serve"]
