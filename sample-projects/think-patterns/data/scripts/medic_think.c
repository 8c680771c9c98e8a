// A status controller: it heals 1 twice a second.
void main()
{
    void self = getlocalvar("self");
    changeentityproperty(self, "health", getentityproperty(self, "health") + 1);
    changeentityproperty(self, "nextthink", openborvariant("elapsed_time") + 100);
}
