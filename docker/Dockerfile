# From the project's root: docker build -f docker/Dockerfile -t paddock .

FROM debian:12-slim AS build
WORKDIR /src
COPY Makefile ./
COPY mk mk
RUN apt-get update && apt-get install -y --no-install-recommends make && mk/setup.sh
COPY . .
RUN make install DESTDIR=/staged

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends curl libjansson4 libjpeg62-turbo libmicrohttpd12 libpng16-16 \
    libsodium23 libsqlite3-0 libuv1 libyaml-0-2 libarchive13 libseccomp2 \
    bubblewrap python3 python3-numpy g++ make \
 && rm -r /var/lib/apt/lists/* \
 && useradd --uid 10001 --home-dir /data --shell /usr/sbin/nologin paddock \
 && install -d -o paddock -g paddock -m 700 /data
COPY --from=build /staged/usr/local/bin/paddock /usr/local/bin/paddock

USER 10001:10001
ENV PADDOCK_HOST=0.0.0.0 PADDOCK_PORT=8080 PADDOCK_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=3s --start-period=20s CMD curl -fsS "http://127.0.0.1:$PADDOCK_PORT/healthz"
ENTRYPOINT ["paddock"]
CMD ["serve", "--class"]
