# Spark, Trino and the S3 server that they read from, for the tests of verification. .ci/start-engines runs them.
conda_install spark pyspark=4.1.2
conda_install trino trino-server=434
conda_install minio minio-server
apt_install python3
export DRIFTSCOPE_TEST_TOOLS=$tools
DRIFTSCOPE_SQLITE_JAR=$(maven_jar org.xerial:sqlite-jdbc:3.54.1.0)
DRIFTSCOPE_ICEBERG_SPARK_JAR=$(maven_jar org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0)
DRIFTSCOPE_ICEBERG_AWS_JAR=$(maven_jar org.apache.iceberg:iceberg-aws-bundle:1.12.0)
export DRIFTSCOPE_SQLITE_JAR DRIFTSCOPE_ICEBERG_SPARK_JAR DRIFTSCOPE_ICEBERG_AWS_JAR
