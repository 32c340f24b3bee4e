FROM mcr.microsoft.com/devcontainers/python:3-3.15-trixie

COPY --from=ghcr.io/astral-sh/uv:0.14.0 /uv /uvx /usr/local/bin/

# Lesson 20 and the handout need a browser. The Japanese handout also needs the font.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
