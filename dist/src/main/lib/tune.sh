# `spindle tune`: makes the archives for class-data sharing. It runs the examples here and on a
# sandbox, notes which classes each JVM loads, and has the JDK store those parsed and verified.
set -euo pipefail
lib=$home/lib
if (($# > 1)); then
  echo "Usage: spindle tune"
  exit 2
elif [[ ! -w $lib ]]; then
  echo "Error: spindle tune writes to $lib. Run it as the owner of that folder." >&2
  exit 1
fi
rm -f "$lib"/{driver.fit,driver.jsa,containers.jsa}
work=$(mktemp -d)
trap '(($? == 0)) || { echo "Error: spindle tune failed. Spindle works without it." && tail "$work/log"; } >&2
  cd / && rm -rf "$work"' EXIT
cd "$work"

cat >train <<'SCRIPT'
set -e
export JDK_JAVA_OPTIONS="-XX:TieredStopAtLevel=1 '-XX:DumpLoadedClassList=$PWD/%p.classes'"
"$1/bin/yarn-submit" --master 'local[2]' --class dev.spindle.examples.Sort \
  --conf spark.eventLog.enabled=true --conf "spark.eventLog.dir=$PWD" \
  "$1/examples/spindle-examples.jar" "file://$PWD/input" "file://$PWD/sorted"
JDK_JAVA_OPTIONS= "$1/bin/spindle" fs -put input input
"$1/bin/yarn-submit" --executor-memory 512m --class dev.spindle.examples.WordCount \
  --conf "spark.executorEnv.JDK_JAVA_OPTIONS=$JDK_JAVA_OPTIONS" \
  --conf "spark.yarn.appMasterEnv.JDK_JAVA_OPTIONS=$JDK_JAVA_OPTIONS" \
  "$1/examples/spindle-examples.jar" input counts

# Queries go into the driver's archive alone, since the other is uploaded with every runtime.
export JDK_JAVA_OPTIONS=${JDK_JAVA_OPTIONS/.classes/.queries} HADOOP_CONF_DIR=
"$1/bin/yarn-submit" --master 'local[2]' --class dev.spindle.examples.TopProducts \
  "$1/examples/spindle-examples.jar" products.csv sales.csv top
"$1/bin/spindle" sql -e 'SELECT count(*), max(date_format(now(), "y")) FROM parquet.top
  WHERE product IN (SELECT product FROM json.`wanted.json`) AND revenue > 1 ORDER BY 1 LIMIT 1'
SCRIPT
cp "$home/LICENSE" input
printf '%s\n' product,category,price '"pen",office,1.50' >products.csv
printf '%s\n' product,quantity pen,2 >sales.csv
echo '{"product": "pen"}' >wanted.json
# The site's own defaults, such as its queue, would not suit the sandbox.
SPINDLE_CONF_DIR=$work YARN_CONF_DIR= "$home/bin/spindle" sandbox "$BASH" train "$home" >log 2>&1

dump() {
  # Ids and classes of the program's own loader mean nothing outside the JVM that listed them.
  awk '!/ source: |^#|^@cp / { sub(/ id: .*/, ""); if (!seen[$0]++) print }' "${@:3}" >"$1.list"
  "$java" -Xshare:dump "-XX:SharedClassListFile=$1.list" "-XX:SharedArchiveFile=$1" -cp "$2" >>log 2>&1
}
# An archive holds its class path: absolute here, and relative in a container.
ln -s "$lib" __spindle__
dump driver.jsa "$lib/spindle.jar" ./*.classes ./*.queries &
dump containers.jsa __spindle__/spindle.jar ./*.classes
wait $!
mv driver.jsa containers.jsa "$lib"
printf '%s\n' "$java" "$home" >"$lib/driver.fit"
