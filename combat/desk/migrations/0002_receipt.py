from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('desk', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64, unique=True)),
                ('key_after', models.CharField(db_index=True, max_length=64)),
                ('series', models.CharField(db_index=True, max_length=64)),
                ('wrote', models.BooleanField(default=False)),
                ('response', models.BinaryField(null=True)),
                ('heartbeats', models.PositiveIntegerField(default=0)),
                ('expires', models.DateTimeField(db_index=True)),
            ],
        ),
    ]
