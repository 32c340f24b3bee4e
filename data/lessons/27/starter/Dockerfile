# NOT BUILT: the course has never built or run this image. Use it as a starting point.
# AgentCore Runtime needs ARM64: docker build --platform linux/arm64 .
FROM python:3.15-slim
RUN pip install --no-cache-dir uv
WORKDIR /app
COPY pyproject.toml .
RUN uv pip install --system --no-cache -r pyproject.toml
COPY *.py expenses.json ./
RUN useradd --create-home agent
USER agent
ENV LISTEN_ON=0.0.0.0 PORT=8080 STATE_FOLDER=/home/agent/state
EXPOSE 8080
CMD ["python", "main.py"]
