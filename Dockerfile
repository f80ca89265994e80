# docker buildx build --platform linux/amd64,linux/arm64 --tag quaymaster .
FROM rust:1-slim-trixie AS build
RUN apt-get update && apt-get install --yes --no-install-recommends libssl-dev pkg-config
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package quaymaster

# Trigger monitors, services and `docker exec` need a shell.
FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libssl3t64 openssl-provider-legacy ca-certificates \
    && rm -r /var/lib/apt/lists
COPY --from=build /source/target/release/quaymaster /usr/local/bin/
# Scripts name the commands both with and without IBM's path. Any user id may write to the volume.
RUN quaymaster link /usr/local/bin \
    && quaymaster link /opt/mqm/bin \
    && mkdir -p /etc/mqm \
    && install -d -m 1777 /mnt/mqm
ENV QUAYMASTER_HOME=/mnt/mqm/quaymaster
USER 1001
EXPOSE 1414 9157 9414 9443
HEALTHCHECK --interval=10s --start-period=60s CMD ["chkmqready"]
ENTRYPOINT ["runmqserver"]
