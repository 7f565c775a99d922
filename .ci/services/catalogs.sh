# The servers behind the tests of catalogs and object stores. The tests start and stop them.
conda_install minio minio-server
# Glue's imitation, and PyIceberg as a second writer.
conda_install moto python=3.13 moto flask flask-cors pyiceberg pyarrow sqlalchemy
# Its jars hold a Hive metastore.
conda_install spark pyspark=4.1.2
maven_jar com.lmax:disruptor:3.4.4 >/dev/null
compgen -G '/usr/lib/postgresql/*/bin/postgres' >/dev/null || apt_install postgresql
export DRIFTSCOPE_TEST_TOOLS=$tools
