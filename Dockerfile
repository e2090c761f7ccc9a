# See docs/operate/deployment.md.
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Dmaven.test.skip=true -pl cli -am package

FROM eclipse-temurin:17-jre
COPY --from=build /source/server/target/quick/citadel.jar /opt/citadel/citadel.jar
WORKDIR /srv/citadel
COPY maps maps
COPY game game
RUN install -d -o 10001 -g 10001 .citadel storage
# The SQLite database. Mount a named volume here, so that it outlasts the container.
VOLUME /srv/citadel/storage
USER 10001:10001
ENV LC_ALL=C.UTF-8 CITADEL_HTTP_BIND=0.0.0.0:7350 JAVA_OPTS="-XX:MaxRAMPercentage=60 -XX:+UseG1GC"
EXPOSE 7350 7352
# The shell splits JAVA_OPTS, and exec lets SIGTERM reach Java.
ENTRYPOINT ["sh", "-c", "exec java $JAVA_OPTS -jar /opt/citadel/citadel.jar \"$@\"", "citadel"]
CMD ["serve", "--ws-bind", "0.0.0.0:7352"]
